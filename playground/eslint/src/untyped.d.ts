declare module 'eslint-plugin-promise' {
  const plugin: import('eslint').ESLint.Plugin
  export default plugin
}
