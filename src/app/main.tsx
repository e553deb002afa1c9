import './styles/tokens.css';
import './styles/base.css';
import { RouterProvider } from '@tanstack/react-router';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { router } from './router.ts';
import { listenForInstallOffer } from './state/install.ts';
import { restorePreferences } from './state/preferences.ts';
import { restoreSession } from './state/session.ts';
import { registerServiceWorker } from './state/updates.ts';

void restorePreferences();
void restoreSession();
registerServiceWorker();
listenForInstallOffer();

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <StrictMode>
      <RouterProvider router={router} />
    </StrictMode>,
  );
}
