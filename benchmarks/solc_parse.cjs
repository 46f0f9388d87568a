// Prints the seconds that solc takes to parse the files, without loading it: the fastest of three runs.
// Usage: node solc_parse.cjs PACKAGE_FOLDER FILE...
"use strict";

const fs = require("fs");

const [folder, ...files] = process.argv.slice(2);
const solc = require(folder);
const input = JSON.stringify({
  language: "Solidity",
  sources: Object.fromEntries(files.map((file) => [file, { content: fs.readFileSync(file, "utf8") }])),
  settings: { stopAfter: "parsing", outputSelection: {} },
});

let best = Infinity;
for (let run = 0; run < 3; run++) {
  const start = performance.now();
  const output = solc.compile(input);
  best = Math.min(best, performance.now() - start);
  if (output.includes('"severity":"error"')) throw new Error(output);
}
console.log(best / 1000);
