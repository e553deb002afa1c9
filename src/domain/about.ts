export const ABOUT = {
  name: 'Packhouse',
  copyright: '© 2026 The Packhouse authors. MIT licence.',
};
