import * as report from '../../diagnostics/catalogue/check.ts'
import * as reportReading from '../../diagnostics/catalogue/read.ts'
import { isError, type Problem } from '../../diagnostics/problem.ts'
import type { Reading, SeenObject } from '../../reader/seen.ts'
import type { Span } from '../../shared/files.ts'
import { installedFolderOf } from '../../shared/paths.ts'
import type { Config, Contract } from '../config.ts'
import type { Extension, Meta, Outcome, PluginModule } from '../model.ts'
import { LIFECYCLE, PLUGIN_KEYS } from '../names.ts'
import type { Checking } from './checking.ts'
import { checkExtension } from './extension.ts'
import { checkHook } from './hooks.ts'
import { describeSeen, type Inspector, present } from './inspector.ts'
import { checkMeta } from './meta.ts'
import { checkOptions } from './options.ts'
import { checkSharedConfig } from './shared-config.ts'
import { guessNames, stubOf } from './stub.ts'

type Read = Extract<Reading, { type: 'read' }>

function pluginObject({ value, exportForm, exportAt, wasCalled }: Read, inspector: Inspector): SeenObject | undefined {
  const isEmptyCommonJs =
    exportForm === 'commonjs' &&
    value.type === 'object' &&
    !value.more &&
    !value.isInstance &&
    [...value.members.keys()].every((key) => key === '__esModule')
  if (exportForm === 'named' || isEmptyCommonJs) return inspector.add(reportReading.noExport({}, exportAt))
  if (value.type === 'object' || value.type === 'unknown') return inspector.object({ value, valueAt: exportAt }, [])
  return inspector.add(reportReading.wrongExport({ actual: describeSeen(value), wasCalled }, exportAt))
}

function refuseKey(key: string, at: Span, { kinds }: Contract): Problem {
  const renamed = [...kinds.values()].find(({ formerly }) => formerly.includes(key))
  return renamed
    ? report.renamedKind({ key, kind: renamed.name }, at)
    : report.unknownKey({ keys: [], key, known: [...kinds.keys(), ...PLUGIN_KEYS] }, at)
}

function checkKinds(plugin: SeenObject, checking: Checking): Extension[] {
  const { inspector, contract, candidate } = checking
  let extensions: Extension[] = []
  plugin.members.forEach(({ keyAt }, key) => {
    const kind = contract.kinds.get(key)
    if (kind) {
      const added = inspector.eachNamed(
        plugin,
        key,
        (name, member) => checkExtension(kind, name, member, checking),
        kind.names,
      )
      if (kind.builtinOnly && candidate.layer !== 'builtins' && added.length > 0)
        inspector.add(report.builtinOnly({ kind: key }, keyAt))
      extensions = extensions.concat(added)
    } else if (!PLUGIN_KEYS.includes(key)) {
      inspector.add(refuseKey(key, keyAt, contract))
      inspector.isPartial = true
    }
  })
  return extensions
}

function checkLifecycle(
  plugin: SeenObject,
  exportAt: Span,
  { inspector, contract, candidate }: Checking,
): PluginModule['lifecycle'] {
  return LIFECYCLE.filter((name) => {
    const member = present(plugin, name)
    if (member) inspector.callable(member, [name])
    else if (contract.requires.includes(name) && candidate.layer !== 'builtins')
      inspector.add(report.missingMember({ member: name }, exportAt))
    return member
  })
}

function withPackageVersion(
  meta: Meta | undefined,
  origin: string,
  { candidate, files }: Checking,
  { root }: Config,
): Meta | undefined {
  if (!meta || meta.version !== undefined || !(candidate.specifier || installedFolderOf(root, origin))) return meta
  const folder = installedFolderOf(root, origin)
  const { version } = files.packageOf(folder ? `${folder}/package.json` : origin)?.manifest ?? {}
  return typeof version === 'string' ? { ...meta, version } : meta
}

/** A fault in a helper's file would not say which plugin led there. */
const naming = (problem: Problem, exportAt: Span): Problem =>
  !problem.at || problem.at.file === exportAt.file || reportReading.isAboutAFile(problem)
    ? problem
    : { ...problem, notes: [...(problem.notes ?? []), { message: 'in this plugin', at: exportAt }] }

/** Checks one plugin, by itself, against the contract. */
export function checkPlugin(reading: Reading, checking: Checking, config: Config): Outcome<PluginModule> {
  const { candidate, inspector, contract, files } = checking
  if (reading.type === 'failed')
    return { value: stubOf(candidate, files), problems: [reportReading.failure(reading.failure)] }

  const { exportAt, exportForm, origin, wasCalled } = reading
  const plugin = pluginObject(reading, inspector)
  if (!plugin || exportForm === 'named')
    return { value: stubOf(candidate, files, origin), problems: inspector.problems }

  const metaMember =
    present(plugin, 'meta') ?? inspector.add(report.missingMeta({ apiVersion: contract.apiVersion }, exportAt))
  const meta = withPackageVersion(metaMember && checkMeta(metaMember, checking), origin, checking, config)
  const extensions = checkKinds(plugin, checking)
  const hooks = inspector.eachNamed(plugin, 'hooks', (name, member) => checkHook(name, member, checking))
  const configs = inspector.eachNamed(plugin, 'configs', (name, member) => checkSharedConfig(name, member, checking))
  const lifecycle = checkLifecycle(plugin, exportAt, checking)
  const optionsMember = present(plugin, 'options')
  const options = optionsMember && checkOptions(optionsMember, inspector)

  const isNamed = meta && (meta.namespace !== undefined || candidate.layer === 'builtins')
  return {
    value: {
      meta,
      isBroken: inspector.problems.some(isError),
      partial: isNamed && !inspector.isPartial ? undefined : guessNames(candidate, files),
      origin,
      exportForm,
      isFactory: wasCalled,
      extensions,
      hooks,
      configs,
      lifecycle,
      options,
      elsewhere: [],
      staysOnServer: false,
      files: [],
    },
    problems: inspector.problems.map((problem) => naming(problem, exportAt)),
  }
}
