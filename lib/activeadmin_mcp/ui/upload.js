// The form works without this. It adds dropping and the progress bar.
{
  const start = () => {
    const form = document.querySelector(".mcp-upload");
    const [area, input, bar, status, alert] =
      [".mcp-drop", "[type=file]", "progress", "[role=status]", "[role=alert]"].map((part) => form.querySelector(part));

    const show = (busy, problem) => {
      input.disabled = busy;
      bar.hidden = !busy;
      bar.value = 0;
      status.textContent = busy ? form.dataset.sending : "";
      alert.textContent = problem;
      // So that choosing the same file again is a change.
      if (!busy) input.value = "";
    };

    const send = (files) => {
      if (input.disabled) return;
      if (files.length !== 1) return show(false, form.dataset.choose);
      if (files[0].size > Number(form.dataset.most)) return show(false, form.dataset.tooLarge);

      const body = new FormData(form);
      body.set("file", files[0]);
      // `fetch` tells nothing of an upload's progress.
      const request = new XMLHttpRequest();
      request.open("POST", form.action);
      request.setRequestHeader("X-Requested-With", "XMLHttpRequest");
      request.responseType = "json";
      request.upload.onprogress = (event) => (bar.value = (100 * event.loaded) / event.total);
      request.onloadend = () => {
        // The page itself asks for a new sign-in.
        if ([204, 401].includes(request.status)) return location.assign(form.dataset.page);
        show(false, request.response?.problem ?? form.dataset.failed);
      };
      show(true, "");
      request.send(body);
    };

    form.querySelector("[type=submit]").hidden = true;
    input.addEventListener("change", () => input.files.length && send(input.files));
    // On the whole page, or the browser would open a file that just missed the area.
    for (const name of ["dragover", "dragleave", "drop"]) {
      document.addEventListener(name, (event) => {
        event.preventDefault();
        area.classList.toggle("mcp-over", name === "dragover");
        if (name === "drop") send(event.dataTransfer.files);
      });
    }
  };

  document.readyState === "loading" ? document.addEventListener("DOMContentLoaded", start) : start();
}
