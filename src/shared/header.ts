/** Every written file starts with this, which is how a later run knows it for its own. */
export const HEADER = '// Written by unplugin-registry. Edits are lost when it is written again.'
