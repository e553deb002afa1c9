import { api, type Result } from '../../api/client.ts';
import { useApp } from '../../data/context.tsx';
import { showToast } from '../../state/toasts.ts';

/** A dialog's call: once it has succeeded and the mirror shows it, says so and closes the dialog. */
export function useDialogCall(
  onClose: () => void,
): (method: string, path: string, body: object, done?: string) => Promise<Result<object>> {
  const { synced } = useApp().workspace;
  return async (method, path, body, done) => {
    const result = await api(method, path, body);
    if (result.success) {
      await synced();
      showToast(done ?? result.message);
      onClose();
    }
    return result;
  };
}
