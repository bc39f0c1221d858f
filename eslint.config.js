import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

// What tests/web/support gives to the code that runs in a page.
const IN_PAGE = "$ $$ drawn nextFrames runToRest messageOf framesAskedFor createWorld world".split(" ");

export default defineConfig(
  { ignores: ["**/build-*", "**/dist"] },
  js.configs.recommended,
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  { files: ["examples/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["tests/**"],
    languageOptions: {
      globals: { ...globals.node, ...globals.browser, ...Object.fromEntries(IN_PAGE.map((name) => [name, false])) },
    },
  },
);
