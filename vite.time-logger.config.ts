import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

const HOME = '/time-logger';

/** Built apart from the main app, and after it, so that neither downloads the other's files. */
export default defineConfig({
  root: 'src/time-logger',
  base: `${HOME}/`,
  build: {
    outDir: `../../dist/web${HOME}`,
    emptyOutDir: true,
    assetsInlineLimit: 0,
    cssCodeSplit: false,
  },
  server: { proxy: { '/api-token': 'http://127.0.0.1:8080' } },
  plugins: [
    react(),
    VitePWA({
      strategies: 'injectManifest',
      srcDir: '../sw',
      filename: 'time-logger-worker.ts',
      injectRegister: false,
      injectManifest: { globPatterns: ['**/*.{html,js,css,svg,woff2}'], rollupFormat: 'iife' },
      manifest: {
        id: HOME,
        name: 'Time Logger',
        short_name: 'Time Logger',
        description: 'Log billable time to Packhouse, with or without a network.',
        start_url: HOME,
        scope: HOME,
        display: 'standalone',
        theme_color: '#0c6b5f',
        background_color: '#f6f6f4',
        icons: [192, 512].flatMap((size) =>
          Object.entries({ icon: 'any', maskable: 'maskable' }).map(([name, purpose]) => ({
            src: `${HOME}/icons/${name}-${size}.png`,
            sizes: `${size}x${size}`,
            type: 'image/png',
            purpose,
          })),
        ),
      },
    }),
  ],
});
