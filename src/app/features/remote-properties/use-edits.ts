import { useState } from 'react';
import { checkEdits } from '../../../domain/properties/check.ts';
import type { Field } from '../../../domain/properties/fields.ts';
import { changesTo, isSame, partOf, tidyEdits } from '../../../domain/properties/values.ts';
import type {
  Attributes,
  Issue,
  PropertyReport,
  PropertyUpdate,
} from '../../../domain/wire/remote-properties.ts';
import { api, explain, type Result } from '../../api/client.ts';

export type Action = 'check' | 'save' | 'send' | 'discard';

export interface Edits {
  valueOf: (name: string) => unknown;
  set: (name: string, value: unknown) => void;
  /** The properties that differ from the channel's. */
  changed: string[];
  /** Something differs from the saved draft. */
  dirty: boolean;
  /** The saved edits have been sent, and their result is not known yet. */
  isOnItsWay: boolean;
  /** What the last check found. Undefined if there has been none since the last change. */
  findings: Issue[] | undefined;
  /** Why the last call failed. */
  failure: string | undefined;
  running: Action | undefined;
  run: (action: Action) => Promise<void>;
}

/** What is being typed, over the saved draft, over what the channel has. */
export function useEdits(
  fields: ReadonlyMap<string, Field>,
  report: PropertyReport,
  update: PropertyUpdate,
  onStored: () => void,
): Edits {
  // `over` is the update that was on screen when these were stored. They stand in until a newer one loads.
  const [typed, setTyped] = useState<{
    values: Attributes;
    pairing?: number;
    over?: PropertyUpdate;
  }>();
  const [findings, setFindings] = useState<Issue[]>();
  const [failure, setFailure] = useState<string>();
  const [running, setRunning] = useState<Action>();

  const editsIn = (values: Attributes): Attributes =>
    changesTo(report.attributes, tidyEdits(fields, changesTo(report.attributes, values)));
  const isOnItsWay = update.status === 'sending' || update.status === 'waiting';
  const saved = update.status === 'applied' ? {} : update.attributes;
  const own = typed && (typed.over ?? update) === update ? typed : undefined;
  const values = own?.values ?? saved;
  const edits = editsIn(values);
  const path = `/api/remote-properties/update/${update.id}`;
  const pairing = (own?.over ? undefined : own?.pairing) ?? report.pairing;
  const body = { productType: report.productType, attributes: edits, pairing };

  /** Gives false if there is an error. */
  async function check(): Promise<boolean> {
    // Findings name entries by their place, which a blank one would shift.
    setTyped({ values: edits, pairing });
    let issues = checkEdits(fields, report, edits);
    if (issues.length === 0) {
      const result = await api<{ issues: Issue[] }>('POST', `${path}/validate`, body);
      if (!result.success) return failed(result);
      ({ issues } = result);
    }
    setFindings(issues);
    return issues.every(({ severity }) => severity !== 'error');
  }

  function failed(result: Extract<Result<object>, { success: false }>): false {
    setFailure(explain(result));
    return false;
  }

  async function store(method: 'PUT' | 'POST' | 'DELETE'): Promise<boolean> {
    const result = await api(method, path, method === 'DELETE' ? undefined : body);
    if (!result.success) return failed(result);
    setTyped({ values: method === 'DELETE' ? {} : edits, over: update });
    setFindings(undefined);
    onStored();
    return true;
  }

  function forget(): true {
    setTyped(undefined);
    setFindings(undefined);
    return true;
  }

  const steps: Record<Action, () => Promise<boolean>> = {
    check,
    save: () => store('PUT'),
    send: async () => (await check()) && store('POST'),
    // An update that is on its way is not called back: only what has been typed since goes.
    discard: async () => (isOnItsWay ? forget() : store('DELETE')),
  };

  return {
    valueOf: (name) => partOf(Object.hasOwn(values, name) ? values : report.attributes, name),
    set(name, value) {
      setTyped({ values: { ...values, [name]: value }, pairing });
      const others = findings?.filter(
        ({ field }) => field !== name && !field?.startsWith(`${name}.`),
      );
      setFindings(others?.length ? others : undefined);
    },
    changed: Object.keys(edits),
    dirty: own?.over === undefined && !isSame(edits, editsIn(saved)),
    isOnItsWay,
    findings,
    failure,
    running,
    async run(action) {
      if (running) return;
      setRunning(action);
      setFailure(undefined);
      await steps[action]();
      setRunning(undefined);
    },
  };
}
