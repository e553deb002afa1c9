import '../app/styles/tokens.css';
import '../app/styles/base.css';
import { StrictMode } from 'react';
import { createRoot, type Root } from 'react-dom/client';
import { App } from './app.tsx';
import { Broken } from './broken.tsx';
import { registerServiceWorker } from './service-worker.ts';

const dark = matchMedia('(prefers-color-scheme: dark)');
function followColourScheme(): void {
  document.documentElement.dataset.theme = dark.matches ? 'dark' : 'light';
}
followColourScheme();
dark.addEventListener('change', followColourScheme);
registerServiceWorker();

const container = document.getElementById('root');
if (container) {
  const root: Root = createRoot(container, {
    onUncaughtError: (error) => root.render(<Broken error={error} />),
  });
  root.render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
