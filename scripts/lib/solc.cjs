// Gives npm's solc the two options of the native compiler that Slither and Forge use.
// Usage: node solc.cjs PACKAGE_FOLDER --version | --standard-json
"use strict";

const fs = require("fs");
const path = require("path");

const [folder, ...options] = process.argv.slice(2);

/** @param {string} file */
function readImport(file) {
  try {
    return { contents: fs.readFileSync(file, "utf8") };
  } catch (error) {
    return { error: String(error) };
  }
}

if (options.includes("--version")) {
  // Loading the compiler takes most of a second, and its version is in the manifest.
  const { version } = require(path.join(folder, "package.json"));
  console.log("solc, the solidity compiler commandline interface");
  console.log(`Version: ${version}+commit.00000000.Emscripten.clang`);
} else if (options.includes("--standard-json")) {
  const solc = require(folder);
  const input = fs.readFileSync(0, "utf8");
  const minor = Number(solc.version().split(".")[1]);
  const output =
    minor < 6
      ? solc.compileStandardWrapper(input, readImport)
      : solc.compile(input, { import: readImport });
  process.stdout.write(output);
} else {
  console.error("this solc answers only --version and --standard-json");
  process.exitCode = 2;
}
