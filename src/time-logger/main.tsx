import '../app/styles/tokens.css';
import '../app/styles/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { registerServiceWorker } from './service-worker.ts';

const dark = matchMedia('(prefers-color-scheme: dark)');
function followColourScheme(): void {
  document.documentElement.dataset.theme = dark.matches ? 'dark' : 'light';
}
followColourScheme();
dark.addEventListener('change', followColourScheme);
registerServiceWorker();

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
