import { format } from './money.js'

export const total = (items) => format(items.reduce((sum, { cents, count }) => sum + cents * count, 0))
