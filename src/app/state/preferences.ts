import { proxy } from 'valtio';
import { browserStore, type Preferences } from '../../offline/browser-store.ts';

export const preferences = proxy<Preferences>({
  darkMode: false,
  devMode: false,
  navigationCollapsed: false,
});

function apply(values: Partial<Preferences> | undefined): void {
  const { darkMode } = Object.assign(preferences, values);
  document.documentElement.dataset.theme = darkMode ? 'dark' : 'light';
  document
    .querySelector('meta[name=theme-color]')
    ?.setAttribute('content', darkMode ? '#191d1b' : '#ffffff');
}

export async function restorePreferences(): Promise<void> {
  apply(await browserStore.get('preferences').catch(() => undefined));
}

export function setPreferences(changes: Partial<Preferences>): void {
  apply(changes);
  browserStore.set('preferences', { ...preferences }).catch(console.warn);
}
