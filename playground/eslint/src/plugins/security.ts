import plugin from 'eslint-plugin-security'

export default { meta: { name: 'security', namespace: 'security', apiVersion: 1 }, rules: plugin.rules }
