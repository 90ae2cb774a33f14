// Written to break the rules in rules.json.
export const isCode = (text) => /^[0-9]{6}$/.test(text)
export const isName = (text) => /^[a-z_a-f]+$/.test(text)

export const search = (names, query) => names.filter((name) => new RegExp(query).test(name))

export const pause = (time) => new Promise((done) => setTimeout(done, time))

export function logIn(user, password, page) {
  if (password == user.password) page.load().then(page.show)
}
