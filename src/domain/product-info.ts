export const PRODUCT_INFO = {
  name: 'Packhouse',
  copyright: '© 2026 The Packhouse authors. MIT licence.',
};
