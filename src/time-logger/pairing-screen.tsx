import { ScanLine } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { BareForm } from '../app/forms/bare-form.tsx';
import { useForm } from '../app/forms/use-form.ts';
import { isInstalled } from '../app/state/install.ts';
import { Banner } from '../app/ui/banner.tsx';
import { Button } from '../app/ui/button.tsx';
import { Camera, type CodeReader } from '../app/ui/camera.tsx';
import { TextField } from '../app/ui/fields.tsx';
import { Card, Muted } from '../app/ui/layout.tsx';
import type { Pairing } from '../domain/wire/time-log.ts';
import { bearerTransport } from '../offline/time-logger/browser-logger.ts';
import {
  NOT_SET_UP,
  storedEntry,
  withPerson,
  type Access,
  type Person,
} from '../offline/time-logger/device-entry.ts';
import { sealToken } from '../offline/time-logger/pin.ts';
import { outcomeOf } from './outcome.ts';
import { confirmedPin, newPinFields, NO_PIN, PinField } from './pin-fields.tsx';
import { Splash } from './splash.tsx';
import styles from './time-logger.module.css';

const TOKEN = /^ph_[\w-]+$/;

/** Safari has no reader of its own, so one is fetched when the camera is first opened. */
async function qrReader(): Promise<CodeReader> {
  const { BarcodeDetector } = await import('qr/decode.js');
  return new BarcodeDetector();
}

async function holderOf(token: string): Promise<Person> {
  const reply = await bearerTransport(token).call<{ pairing: Pairing }>(
    'POST',
    '/api-token/pairing',
  );
  if (reply.kind === 'ok') return { ...reply.body.pairing, token };
  if (reply.kind === 'signed-out') throw new Error('This token is unknown, or has been revoked.');
  if (reply.kind === 'unreachable')
    throw new Error('Pairing needs the server, which cannot be reached.');
  throw new Error(reply.message);
}

interface Props {
  /** Those already on the device have PINs. */
  needsPin: boolean;
  onPaired: (access: Access) => void;
  /** Absent if there is nothing to go back to. */
  onCancel?: () => void;
}

export function PairingScreen({ needsPin, onPaired, onCancel }: Props): ReactNode {
  const [scanning, setScanning] = useState(false);
  const [scanFault, setScanFault] = useState<string>();

  async function pair(token: string, pin?: string): Promise<void> {
    const person = await holderOf(token);
    const sealed = pin === undefined ? undefined : await sealToken(token, pin);
    await storedEntry.update((entry) => withPerson(entry, person, sealed));
    // A browser may otherwise clear its storage, and the outbox with it, when space runs short.
    if (isSecureContext) void navigator.storage.persist();
    onPaired({ kind: 'authenticated', person, hasPin: needsPin });
  }

  const form = useForm({
    initial: { token: '', ...NO_PIN },
    fields: {
      token: {
        label: 'Access token',
        rules: 'required',
        check: (token) =>
          TOKEN.test(token.trim()) ? undefined : 'A token is one word that begins with ph_.',
      },
      ...newPinFields(needsPin),
    },
    onSubmit: (values) =>
      outcomeOf(() => pair(values.token.trim(), needsPin ? confirmedPin(values) : undefined)),
  });

  function endScan(fault?: string): void {
    setScanning(false);
    setScanFault(fault);
  }

  function scanned(code: string): void {
    // The code of this app's own address stands beside the token's, and is often seen first.
    if (!TOKEN.test(code)) return;
    endScan();
    form.field('token').onChange(code);
  }

  return (
    <Splash lead={onCancel ? 'Pair this device' : NOT_SET_UP}>
      {!onCancel && !isInstalled() && isSecureContext && (
        <Banner tone="info" title="Install it first">
          Choose Add to Home Screen or Install in the browser, and pair it from there.
        </Banner>
      )}
      <Card>
        <Muted>
          In Packhouse, open My Profile and press <strong>Pair a phone</strong>.
        </Muted>
        {scanning && (
          <Camera
            className={styles.camera}
            reader={qrReader}
            onScan={scanned}
            onFailure={endScan}
          />
        )}
        {scanFault && <Banner tone="warning">{scanFault}</Banner>}
        {'mediaDevices' in navigator && (
          <Button icon={ScanLine} onPress={() => setScanning(!scanning)}>
            {scanning ? 'Close the camera' : 'Scan the token'}
          </Button>
        )}
        <BareForm form={form}>
          <TextField
            {...form.field('token')}
            placeholder="ph_…"
            autoComplete="off"
            spellCheck="false"
          />
          {needsPin && <PinField {...form.field('pin')} />}
          {needsPin && <PinField {...form.field('again')} />}
          <Button type="submit" variant="primary" isPending={form.submitting}>
            Pair
          </Button>
        </BareForm>
      </Card>
      {onCancel && (
        <Button variant="quiet" onPress={onCancel}>
          Cancel
        </Button>
      )}
    </Splash>
  );
}
