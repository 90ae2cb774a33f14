import assert from 'node:assert/strict'
import { test } from 'node:test'
import { greet } from '../lib/greeting.js'

await test('greets in French', () => assert.equal(greet('fr'), 'Bonjour'))
