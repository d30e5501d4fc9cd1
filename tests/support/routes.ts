import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./paths";

function filesNamed(name) {
  return readdirSync(join(ROOT, "app"), { recursive: true, encoding: "utf8" })
    .map((file) => ({ file, folders: file.split(/[\\/]/) }))
    .filter(({ folders }) => folders.pop().startsWith(`${name}.`))
    .map(({ file, folders }) => ({
      path: `/${folders.filter((folder) => !folder.startsWith("(")).join("/")}`,
      source: readFileSync(join(ROOT, "app", file), "utf8"),
    }))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** Every page in app/, with the permission that it asks for, if any. */
export const pages = filesNamed("page").map(({ path, source }) => ({
  path,
  permission: /await requirePermission\("(\w+)"\)/.exec(source)?.[1],
}));

export const routeHandlers = filesNamed("route").map(({ path }) => path);
