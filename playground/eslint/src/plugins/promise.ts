import plugin from 'eslint-plugin-promise'

export default { meta: { name: 'promise', namespace: 'promise', apiVersion: 1 }, rules: plugin.rules }
