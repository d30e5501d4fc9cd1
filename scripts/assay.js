// The assay command in a checkout: it builds first, and then runs in this same process, so that signals reach it.
import "./build.js";

await import("../dist/assay.js");
