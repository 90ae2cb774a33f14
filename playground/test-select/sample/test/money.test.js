import assert from 'node:assert/strict'
import { test } from 'node:test'
import { format } from '../lib/money.js'

await test('formats cents', () => assert.equal(format(1050), '10.50'))
