import { find } from '../dom.ts'

export function notify(message: string): void {
  const toast = find('#toast')
  toast.textContent = message
  toast.animate({ opacity: [0, 1, 1, 0], offset: [0, 0.04, 0.9, 1] }, 4000)
}

export const report = (error: Error): void => notify(error.message)
