import js from "@eslint/js";

export default [
  js.configs.recommended,
  // TypeScript finds unknown names, and sees across the page's scripts.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error", "max-len": ["error", 120] } },
  {
    files: ["page/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
];
