import js from "@eslint/js";
import typescript from "typescript-eslint";

const parsesHtml = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "write"];

export default typescript.config(js.configs.recommended, {
  files: ["**/*.ts"],
  extends: [typescript.configs.strictTypeChecked],
  languageOptions: { parserOptions: { project: ["page/tsconfig.json", "worker/tsconfig.json"] } },
  rules: {
    "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    "no-restricted-properties": [
      "error",
      ...parsesHtml.map((property) => ({ property, message: "Users' text stays text." })),
    ],
  },
});
