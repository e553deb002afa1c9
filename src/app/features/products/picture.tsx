import { ImagePlus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { FileTrigger } from 'react-aria-components';
import type { Product } from '../../../domain/wire/product.ts';
import { api, explain } from '../../api/client.ts';
import { DeleteButton } from '../../api/delete-button.tsx';
import { OnlineButton } from '../../api/server-button.tsx';
import { useApp } from '../../data/context.tsx';
import { showError } from '../../state/toasts.ts';
import { Card, Inline, Muted } from '../../ui/layout.tsx';
import styles from './products.module.css';

const LONGEST_SIDE = 1000;

/** A phone's photograph becomes a small JPEG, without the place where it was taken. */
async function shrink(file: File): Promise<Blob> {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error('This browser cannot draw.');
  Object.assign(pen, { fillStyle: 'white', imageSmoothingQuality: 'high' });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  return canvas.convertToBlob({ type: 'image/jpeg', quality: 0.88 });
}

export function Picture({ product: { id, title, picture_id } }: { product: Product }): ReactNode {
  const { can, workspace } = useApp();
  const [sending, setSending] = useState(false);
  const [missingId, setMissingId] = useState<number>();
  const path = `/api/products/${id}/picture`;
  if (!picture_id && !can('ProductEdit')) return null;

  async function send(file: File): Promise<void> {
    const picture = await shrink(file).catch(() => undefined);
    if (!picture) {
      showError(`${file.name} is not a picture that this browser can read.`);
      return;
    }
    const form = new FormData();
    form.set('file', picture, 'picture.jpg');
    const result = await api('POST', path, form);
    if (result.success) await workspace.synced();
    else showError(explain(result));
  }

  function choose(file: File | undefined): void {
    if (!file) return;
    setSending(true);
    void send(file).finally(() => setSending(false));
  }

  const chooser = (
    <FileTrigger acceptedFileTypes={['image/*']} onSelect={(files) => choose(files?.[0])}>
      <OnlineButton icon={ImagePlus} isPending={sending}>
        {picture_id ? 'Replace' : 'Add picture'}
      </OnlineButton>
    </FileTrigger>
  );
  if (!picture_id)
    return (
      <Card>
        <div className={styles.noPicture}>{chooser}</div>
      </Card>
    );

  return (
    <Card>
      {missingId === picture_id ? (
        <Muted>Its picture is on the server, which cannot be reached.</Muted>
      ) : (
        <img
          className={styles.picture}
          src={`${path}?v=${picture_id}`}
          alt={title}
          onError={() => setMissingId(picture_id)}
        />
      )}
      {can('ProductEdit') && (
        <Inline>
          {chooser}
          <DeleteButton verb="Remove" name="Picture" path={path} onDone={workspace.synced}>
            Packhouse keeps no other copy of it.
          </DeleteButton>
        </Inline>
      )}
    </Card>
  );
}
