// The page works without this. It adds Copy buttons and live progress.
{
  const start = () => {
    const page = document.querySelector(".mcp-page");

    // The second click of a double click may land on the next page.
    page.addEventListener("click", (event) => {
      if (event.detail > 1 && event.target.matches("[type=submit]")) event.preventDefault();
    });

    for (const button of page.querySelectorAll("[data-mcp-copy]")) {
      button.hidden = false;
      button.addEventListener("click", async () => {
        const box = document.getElementById(button.dataset.mcpCopy);
        box.select();
        // A page that is not served over HTTPS has no clipboard object.
        await (navigator.clipboard?.writeText(box.value) ?? document.execCommand("copy"));
        button.textContent = button.dataset.done;
      });
    }

    for (const part of page.querySelectorAll("[data-mcp-progress]")) {
      // If the watch breaks off, the person can go on by hand.
      const form = part.querySelector("[data-mcp-go-on] form");
      form?.toggleAttribute("hidden", true);
      watch(part, form).finally(() => form?.toggleAttribute("hidden", false));
    }
  };

  // A person's own plan moves on only while their page asks it to.
  const watch = async (part, form) => {
    const headers = { "X-Requested-With": "XMLHttpRequest" };
    while (part.isConnected) {
      if (form && !(await fetch(form.action, { method: "POST", body: new FormData(form), headers })).ok) return;

      await new Promise((resolve) => setTimeout(resolve, form ? 100 : 1000));
      const { state, value, text } = await (await fetch(part.dataset.mcpProgress, { headers })).json();
      const changed = state !== part.dataset.state;
      if (changed && part.dataset.page) return location.assign(part.dataset.page);

      part.querySelector("progress").value = value;
      part.querySelector("[role=status]").textContent = text;
      if (changed) return part.querySelector(".mcp-actions form")?.remove();
    }
  };

  document.readyState === "loading" ? document.addEventListener("DOMContentLoaded", start) : start();
}
