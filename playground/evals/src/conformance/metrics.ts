import assert from 'node:assert/strict'
import type { Extension } from 'virtual:plugins'

export function givesANumberForNoResults(metric: Extension<'metrics'>): void {
  assert.ok(Number.isFinite(metric([])))
}
