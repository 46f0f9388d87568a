const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { files: ["data/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.cjs"], languageOptions: { globals: globals.node } },
];
