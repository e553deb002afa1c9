import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { BareForm } from '../app/forms/bare-form.tsx';
import { useForm, type FormState } from '../app/forms/use-form.ts';
import { Button } from '../app/ui/button.tsx';
import { Card, TwoLines } from '../app/ui/layout.tsx';
import {
  keyOf,
  storedEntry,
  unlock,
  type Access,
  type PinEntry,
} from '../offline/time-logger/device-entry.ts';
import { outcomeOf } from './outcome.ts';
import { PinField } from './pin-fields.tsx';
import { Splash } from './splash.tsx';
import styles from './time-logger.module.css';

interface Props {
  people: PinEntry[];
  onUnlocked: (access: Access) => void;
  onPair: () => void;
}

export function PinScreen({ people, onUnlocked, onPair }: Props): ReactNode {
  const [chosen, setChosen] = useState(people.length === 1 ? people[0] : undefined);
  return (
    <Splash lead={chosen ? undefined : 'Who are you?'}>
      {chosen ? (
        <PinForm who={chosen} onUnlocked={onUnlocked} />
      ) : (
        <Card flush>
          {people.map((person) => (
            <button
              key={keyOf(person)}
              type="button"
              className={styles.row}
              onClick={() => setChosen(person)}
            >
              <TwoLines second={person.accountName}>
                <strong>{person.name}</strong>
              </TwoLines>
              <ChevronRight />
            </button>
          ))}
        </Card>
      )}
      {chosen && people.length > 1 && (
        <Button variant="quiet" onPress={() => setChosen(undefined)}>
          Somebody else
        </Button>
      )}
      <Button variant="quiet" onPress={onPair}>
        Add a person, or replace a PIN
      </Button>
    </Splash>
  );
}

function PinForm({ who, onUnlocked }: { who: PinEntry } & Pick<Props, 'onUnlocked'>): ReactNode {
  const form: FormState<{ pin: string }> = useForm({
    initial: { pin: '' },
    fields: { pin: { label: 'PIN', rules: 'required' } },
    onSubmit: ({ pin }) =>
      outcomeOf(async () => {
        form.set({ pin: '' });
        const person = await unlock(storedEntry, who, pin, Date.now());
        onUnlocked({ kind: 'authenticated', person, hasPin: true });
      }),
  });
  return (
    <Card title={who.name}>
      <BareForm form={form}>
        <PinField {...form.field('pin')} autoFocus />
        <Button type="submit" variant="primary" isPending={form.submitting}>
          Unlock
        </Button>
      </BareForm>
    </Card>
  );
}
