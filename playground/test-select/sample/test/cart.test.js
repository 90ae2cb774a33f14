import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { total } from '../lib/cart.js'

const order = JSON.parse(readFileSync(new URL('./data/order.json', import.meta.url), 'utf8'))

await test('adds up an order', () => assert.equal(total(order), '5.99'))
