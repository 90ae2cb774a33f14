/** Every code, with what the docs say of it. A code is permanent: users search for it, and scripts match on it. */
export const CODES = {
  'invalid-config':
    'The config is missing, throws, has an unknown key or a bad value, or names a plugin or id that is not there.',
  'plugin-not-found':
    'A named module or folder, the entry that a package offers, or a package that is known to hold plugins is missing.',
  'invalid-package':
    'A dependency has a broken package.json, a malformed `pluginEntries`, or an entry outside the package.',
  'syntax-error': 'A plugin, or a file that its data comes from, does not parse.',
  'no-plugin-export': 'The default export is missing, or is neither an object nor a function that returns one.',
  'module-throws': 'Running the module is certain to throw, so it could never be loaded.',
  unreadable: 'Something that must be known at build time can only be known by running the plugin.',
  'invalid-meta': 'A key of `meta` is missing or malformed.',
  'api-version-mismatch': "The plugin's `meta.apiVersion` does not accept the host's version.",
  'unknown-key': 'A key of a plugin, a field or a capability is not in the contract.',
  'invalid-name': "An extension's name has a character that ids can't hold, or does not match the kind's `names`.",
  'missing-field': 'An extension lacks a field of its shape, or a plugin lacks a member that the contract `requires`.',
  'invalid-field': 'A value fails its schema, is not JSON, is no function where one is needed, or names no event.',
  'duplicate-plugin': 'Two plugins have one name.',
  'duplicate-namespace': 'Two plugins have one namespace.',
  'duplicate-id': 'Two extensions claim or override one id, or one overrides an id in a kind that refuses that.',
  'duplicate-value': 'Two extensions have the same value in a `unique` field.',
  'unknown-reference': 'A `ref` field or an `overrides` names an id that is not in the table.',
  'missing-dependency': 'A plugin named in `dependsOn` is absent or disabled.',
  'dependency-cycle': 'Plugins depend on each other in a circle, so none can be set up first.',
  'plugin-conflict': 'A plugin named in `conflictsWith` is present.',
  'missing-capability':
    'A warning. An extension lacks a capability of its kind, and is left out if that one is required.',
  'invalid-options': "A plugin's options fail its schema.",
  'invalid-shared-config':
    "A shared config has a field outside `configs.shape`, a bad value, or a reference to another plugin's extension.",
  'not-acknowledged': 'A plugin from outside the project is new, or has changed since it was recorded in the lock.',
  'invalid-lock': '`registry.lock.json` does not parse, so it trusts nothing.',
  'builtin-only': 'A plugin adds to a kind that only built-ins may add to.',
  'skipped-folder': 'A warning. A subfolder of a plugin folder has no index file, so nothing in it is a plugin.',
  forbidden: 'A plugin, or something that it imports, reaches for an import or a global that the contract forbids.',
  'cannot-split': "A module holds code for both sides, and can't be cut so that each side gets only its own.",
  'not-lazy': "A warning. The bundler's settings make plugins, or their imports, load at start.",
  'limit-exceeded': 'A file, a value or a computation is past one of the limits on reading.',
  'breaking-change': 'The contract has changed in a way that breaks plugins, or may, and has no new major version.',
  'invalid-snapshot':
    '`registry.contract.json` is missing, does not parse, or has a newer format than this version reads.',
  'cannot-scaffold': 'What `new` would write is there already, or has nowhere to go.',
  'outdated-output': '`generate --check` found a generated file that is missing, out of date or no longer needed.',
  'occupied-output': 'A command would have to overwrite a file that it did not write.',
} as const

export type Code = keyof typeof CODES
