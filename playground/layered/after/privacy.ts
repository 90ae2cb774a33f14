import { providers, type Extension, type Plugin } from 'virtual:plugins'

const ADDRESS = /[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g

/** Whichever provider had the name before this one took it. */
const replaced = (): Promise<Extension<'providers'>> => providers.get('folder').overridden!.load()

export default {
  meta: { name: 'privacy', namespace: 'privacy', version: '1.0.0', apiVersion: 1 },
  providers: {
    folder: {
      description: 'The files in a folder, less e-mail addresses',
      list: async (place) => (await replaced()).list(place),
      size: async (place, name) => (await replaced()).size(place, name),
      read: async (place, name) => (await (await replaced()).read(place, name)).replace(ADDRESS, '[address]'),
    },
  },
} satisfies Plugin
