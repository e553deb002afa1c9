import type { Failure } from '../app/api/client.ts';
import { messageOf, Refusal } from '../domain/refusal.ts';

/** Runs a form's work, and gives what `useForm` expects of it. */
export async function outcomeOf(work: () => Promise<void>): Promise<Failure | { success: true }> {
  try {
    await work();
    return { success: true };
  } catch (error) {
    const code = error instanceof Refusal ? error.code : 'failed';
    return { success: false, code, message: messageOf(error), errors: {} };
  }
}
