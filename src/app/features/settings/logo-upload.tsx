import { ImageUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { FileTrigger } from 'react-aria-components';
import { explain, type Result } from '../../api/client.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { showError } from '../../state/toasts.ts';
import { Inline, Muted } from '../../ui/layout.tsx';
import styles from './settings.module.css';

interface Props {
  logo: number | null;
  send: (body: FormData) => Promise<Result<object>>;
  /** Shown beside a logo that has been uploaded. */
  children?: ReactNode;
}

export function LogoUpload({ logo, send, children }: Props): ReactNode {
  async function upload(file: File | undefined): Promise<void> {
    if (!file) return;
    const body = new FormData();
    body.set('packing_logo', file);
    const result = await send(body);
    if (!result.success) showError(explain(result));
  }

  return (
    <Inline>
      {logo !== null && <img className={styles.logo} src={`/api/logos/${logo}`} alt="Your logo" />}
      <FileTrigger
        acceptedFileTypes={['image/png', 'image/jpeg', 'image/webp']}
        onSelect={(files) => void upload(files?.[0])}
      >
        <OnlineButton icon={ImageUp}>{logo === null ? 'Upload logo' : 'Replace logo'}</OnlineButton>
      </FileTrigger>
      {logo === null ? <Muted>PNG, JPEG or WebP, up to 1 MB.</Muted> : children}
    </Inline>
  );
}
