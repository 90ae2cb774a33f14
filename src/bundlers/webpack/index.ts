import { normalize as toNative } from 'node:path'
import { dirname, join, normalize } from 'pathe'
import type { SourceMapCompact, TransformResult, UnpluginOptions } from 'unplugin'
import type { Compilation, Compiler, RuleSetRule } from 'webpack'
import type { RegistryOptions } from '../../contract/config.ts'
import { needsRestart, sharedId } from '../../diagnostics/catalogue/bundlers.ts'
import { generator } from '../generate.ts'
import { isUnder, NAME, SLICE_QUERY, specifierPattern } from '../ids.ts'
import { clashOf, joinBuild } from '../neighbours.ts'
import { createRebuilder, type Rebuilder } from '../rebuild.ts'
import { withSeal } from '../seal.ts'
import {
  createSupplier,
  errorFor,
  type Loaded,
  replacedPattern,
  type Supplier,
  type Supply,
  userError,
} from '../supply.ts'
import { forbidCaching, forgetUncut } from './caches.ts'
import { CARRIER, carriedBy, idOf, redirect, spelling } from './requests.ts'
import { refuseBrokenSeals } from './seal.ts'
import { surroundingsOf } from './surroundings.ts'

/** Loaders take a map as an object, with absolute sources. */
function forLoaders(source: Loaded | undefined, id: string): TransformResult {
  if (!source?.map) return source?.code
  const map: SourceMapCompact = JSON.parse(source.map)
  return { code: source.code, map: { ...map, sources: map.sources.map((name) => toNative(join(dirname(id), name))) } }
}

/** For webpack, and for Rspack, which has the same interface. Neither has a hook that loads, so unplugin brings one. */
export function webpackFactory(options: RegistryOptions | undefined): UnpluginOptions {
  let supplier: Supplier | undefined
  let supply: Supply
  let filteredId: string | undefined
  let isTwin = false
  let rebuilder: Rebuilder | undefined

  function report(compilation: Compilation, neighbours: readonly Supply[]): void {
    const { build, id } = supply
    const clash = clashOf(supply, neighbours)
    if (!build.ok) compilation.errors.push(userError(build.render()))
    else if (id !== filteredId) compilation.errors.push(errorFor(needsRestart({ change: 'has a new id' })))
    else if (isTwin) compilation.errors.push(errorFor(sharedId({ id })))
    else if (clash) compilation.errors.push(errorFor(clash))
    else if (build.diagnostics.length > 0) compilation.warnings.push(userError(build.render()))
    if (rebuilder) compilation.fileDependencies.addAll(rebuilder.use(supply).map((file) => toNative(file)))
  }

  function apply(compiler: Compiler): void {
    const { rules } = compiler.options.module
    // unplugin has just put the rule for `load` first. Rspack calls its `include` only for what passes its `test`.
    const loadRule = rules[0] as RuleSetRule
    // Otherwise a plugin that threw while loading would be handed out, half run, the second time.
    compiler.options.output.strictModuleErrorHandling ??= true
    rules.push({ resourceQuery: SLICE_QUERY, sideEffects: true })

    async function prepare(): Promise<void> {
      supplier ??= createSupplier(options, surroundingsOf(compiler), generator(spelling))
      const previous = filteredId === undefined ? undefined : supply
      // A failed build didn't watch what our questions found missing, and webpack would remember that it is.
      if (previous && !previous.build.ok) compiler.inputFileSystem?.purge?.()
      supply = await supplier.next()
      if (supply.build.importsByName().length > 0)
        supply = await supplier.confirm((await import('./ask.ts')).askWebpack(compiler))
      forgetUncut(compiler, supply, previous)
      if (compiler.watchMode) rebuilder ??= createRebuilder(supplier, () => compiler.watching?.invalidate())
      else loadRule.test = [toNative(CARRIER), replacedPattern(supply.replaced.keys()) ?? []].flat()
      if (filteredId !== undefined) return
      filteredId = supply.id
      const mark = Symbol.for(`${NAME} ${supply.id}`)
      isTwin = mark in compiler
      Object.assign(compiler, { [mark]: true })
      new compiler.webpack.NormalModuleReplacementPlugin(specifierPattern(supply.id), (data) => {
        Object.assign(data, redirect(data.request, supply))
      }).apply(compiler)
    }

    compiler.hooks.beforeRun.tapPromise(NAME, prepare)
    compiler.hooks.watchRun.tapPromise(NAME, prepare)
    const current = (): Supply => supply
    const neighbours = joinBuild(compiler, current)
    compiler.hooks.thisCompilation.tap(NAME, (compilation) =>
      report(
        compilation,
        neighbours().map((supplyOf) => supplyOf()),
      ),
    )
    refuseBrokenSeals(compiler, current)
    compiler.hooks.watchClose.tap(NAME, () => {
      rebuilder?.close()
      rebuilder = undefined
    })
  }

  return {
    name: NAME,
    enforce: 'pre',
    loadInclude: (file) => normalize(file) === CARRIER || supply.replacedAt(normalize(file)) !== undefined,
    load(resource) {
      forbidCaching(this)
      const id = idOf(resource)
      const specifier = carriedBy(id)
      if (specifier === undefined) return forLoaders(withSeal(supply, id, supply.source(id)), id)
      return isUnder(supply.id, specifier) ? supply.module(specifier) : undefined
    },
    webpack: apply,
    rspack: (compiler) => apply(compiler as unknown as Compiler),
  }
}
