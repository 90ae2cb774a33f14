export { defineConfig, defineContract } from './contract/config.ts'
export { event, gate } from './contract/events.ts'
export { code, data, fn, ref } from './contract/fields.ts'

export type { HostContract, KindDefinition, ProjectSettings, RegistryOptions, UserConfig } from './contract/config.ts'
export type { EventDefinition, Side } from './contract/events.ts'
export type { CodeField, DataField, RefField } from './contract/fields.ts'
export type { Extension, Plugin } from './contract/plugin.ts'
export type { Configs, ResolvedConfig } from './contract/runtime/configs.ts'
export type { GateResult, Hooks, Verdict } from './contract/runtime/hooks.ts'
export type { Context, Health, HealthReport, Host, PluginInfo, Plugins, StartOptions } from './contract/runtime/host.ts'
export type { Entry, KindTypes, Table } from './contract/runtime/table.ts'
export type { Json, JsonObject } from './shared/json.ts'

// For the generated d.ts.
export type { FromJsonSchema } from './contract/json-schema.ts'
export type { ContractOr, Registry, WrittenIn } from './contract/registry.ts'
