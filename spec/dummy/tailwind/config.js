// As in a host's build, the gem's own views are not among the sources.
import { execFileSync } from "node:child_process";
import plugin from "@activeadmin/activeadmin/plugin";

const gem = execFileSync("bundle", ["info", "--path", "activeadmin"], { encoding: "utf8" }).trim();
const own = ["app/views/**/*", "plugin.js", "vendor/javascript/flowbite.js"].map((files) => `${gem}/${files}`);

export default { content: [...own, "../app/admin/**/*.rb"], darkMode: "selector", plugins: [plugin] };
