import plugin from 'eslint-plugin-regexp'

export default { meta: { name: 'regexp', namespace: 'regexp', apiVersion: 1 }, rules: plugin.rules }
