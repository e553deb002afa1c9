import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { version } from './package.json' with { type: 'json' };

const icon = (name: string, size: number, purpose: string) => ({
  src: `/icons/${name}.png`,
  sizes: `${size}x${size}`,
  type: 'image/png',
  purpose,
});

const shortcut = (name: string, url: string) => ({
  name,
  url,
  icons: [icon('icon-192', 192, 'any')],
});

const appVersion = process.env.PACKHOUSE_BUILD_VERSION ?? version;

/** Tells the server which version it is serving. */
const versionFile: Plugin = {
  name: 'version-file',
  generateBundle() {
    this.emitFile({
      type: 'asset',
      fileName: 'version.json',
      source: JSON.stringify({ version: appVersion }),
    });
  },
};

export default defineConfig({
  define: { APP_VERSION: JSON.stringify(appVersion), APP_BUILT_AT: JSON.stringify(new Date()) },
  build: {
    outDir: 'dist/web',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 800,
    // A device stores every file when it installs the app, so a few large ones beat many tiny ones.
    cssCodeSplit: false,
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            { name: 'start', tags: ['$initial'] },
            { name: 'kit', test: /lucide-react|src.app.(api|data|forms|ui.(?!barcode|code-128))/ },
          ],
        },
      },
    },
  },
  worker: { format: 'es' },
  server: { proxy: { '^/(api|ttl-tokens)': 'http://127.0.0.1:8080' } },
  plugins: [
    react(),
    versionFile,
    VitePWA({
      strategies: 'injectManifest',
      srcDir: 'src/sw',
      filename: 'service-worker.ts',
      injectRegister: false,
      injectManifest: { globPatterns: ['**/*.{html,js,css,svg,woff2}'], rollupFormat: 'iife' },
      manifest: {
        id: '/',
        name: 'Packhouse',
        short_name: 'Packhouse',
        description: 'One true stock figure on every channel, and orders from arrival to parcel.',
        start_url: '/',
        display: 'standalone',
        theme_color: '#0c6b5f',
        background_color: '#f6f6f4',
        icons: [
          icon('icon-192', 192, 'any'),
          icon('icon-512', 512, 'any'),
          icon('maskable-192', 192, 'maskable'),
          icon('maskable-512', 512, 'maskable'),
        ],
        shortcuts: [
          shortcut('Ready to Ship', '/orders/ready'),
          shortcut('Scan and Pack', '/orders/pack'),
          shortcut('Products', '/products/list'),
        ],
      },
    }),
  ],
});
