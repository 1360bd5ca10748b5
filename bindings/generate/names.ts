// Turns C's names, such as `taut_agent_state`, into those of the other languages.

export function camelCase(name: string): string {
  return name.replace(/^taut_/, '').replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function pascalCase(name: string): string {
  return camelCase(name).replace(/^./, (letter) => letter.toUpperCase());
}
