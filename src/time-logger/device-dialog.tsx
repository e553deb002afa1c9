import { useState, type ReactNode } from 'react';
import { countOf } from '../app/format.ts';
import { BareForm } from '../app/forms/bare-form.tsx';
import { FormActions } from '../app/forms/form.tsx';
import { useForm } from '../app/forms/use-form.ts';
import { Banner } from '../app/ui/banner.tsx';
import { Button } from '../app/ui/button.tsx';
import { Confirm } from '../app/ui/confirm.tsx';
import { Muted } from '../app/ui/layout.tsx';
import { Dialog } from '../app/ui/overlays.tsx';
import { unsent } from '../offline/outbox.ts';
import { storedEntry, withoutPerson, withPerson } from '../offline/time-logger/device-entry.ts';
import { canUsePins, sealToken } from '../offline/time-logger/pin.ts';
import type { Logbook } from './logbook.ts';
import { outcomeOf } from './outcome.ts';
import { confirmedPin, newPinFields, NO_PIN, PinField } from './pin-fields.tsx';
import type { Visit } from './workspace.tsx';

interface Props extends Visit {
  logbook: Logbook;
  onClose: () => void;
}

export default function DeviceDialog(props: Props): ReactNode {
  const { person, hasPin, logbook, onAccess, onLock, onPair, onClose } = props;
  const [step, setStep] = useState<'pin' | 'unpair'>();
  const [refusal, setRefusal] = useState<string>();
  const waiting = unsent(logbook.outbox).length;

  async function storePin(pin: string | undefined): Promise<void> {
    const sealed = pin === undefined ? undefined : await sealToken(person.token, pin);
    await storedEntry.update((entry) => withPerson(entry, person, sealed));
    onAccess({ kind: 'authenticated', person, hasPin: sealed !== undefined });
    onClose();
  }

  async function removePin(): Promise<void> {
    const outcome = await outcomeOf(() => storePin(undefined));
    if (!outcome.success) setRefusal(outcome.message);
  }

  async function unpair(): Promise<void> {
    await storedEntry.update((entry) => withoutPerson(entry, person));
    await logbook.db.forgetMirror();
    onLock();
  }

  if (step === 'pin') return <PinDialog onSave={storePin} onClose={onClose} />;
  if (step === 'unpair') {
    return (
      <Confirm
        title={`Remove ${person.name} from this device?`}
        confirmLabel="Remove"
        onConfirm={unpair}
        onClose={onClose}
      >
        {waiting > 0
          ? `${countOf(waiting, 'change')} will stay unsent until you pair this device again.`
          : 'Your time stays on the server. To come back, you will need a token.'}
      </Confirm>
    );
  }
  return (
    <Dialog title="This device" onClose={onClose}>
      <p>
        Paired with {person.name} at {person.accountName}.
      </p>
      {refusal && <Banner tone="danger">{refusal}</Banner>}
      {!hasPin && (
        <Muted>
          {canUsePins()
            ? 'A PIN keeps others out of your time, and lets several people share this device.'
            : 'PINs need an https:// address.'}
        </Muted>
      )}
      {canUsePins() && (
        <Button onPress={() => setStep('pin')}>{hasPin ? 'Change PIN' : 'Set a PIN'}</Button>
      )}
      {hasPin && <Button onPress={() => void removePin()}>Remove PIN</Button>}
      {hasPin && <Button onPress={onPair}>Add a person</Button>}
      <Button variant="danger" onPress={() => setStep('unpair')}>
        Remove me from this device
      </Button>
    </Dialog>
  );
}

interface PinDialogProps {
  onSave: (pin: string) => Promise<void>;
  onClose: () => void;
}

function PinDialog({ onSave, onClose }: PinDialogProps): ReactNode {
  const form = useForm({
    initial: NO_PIN,
    fields: newPinFields(true),
    onSubmit: (values) => outcomeOf(() => onSave(confirmedPin(values))),
  });
  return (
    <Dialog title="Choose a PIN" onClose={onClose}>
      <BareForm form={form}>
        <PinField
          {...form.field('pin')}
          help="4 to 12 digits. If you forget it, pair again."
          autoFocus
        />
        <PinField {...form.field('again')} />
        <FormActions>
          <Button type="submit" variant="primary" isPending={form.submitting}>
            Save PIN
          </Button>
        </FormActions>
      </BareForm>
    </Dialog>
  );
}
