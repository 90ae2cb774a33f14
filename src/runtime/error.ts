export class PluginError extends Error {}
