export const [COST, BASE, LISTING] = [0, 1, 2];

export async function addCalculator(seller, type, formula, more = {}) {
  const { calculation, task } = await seller.post('/api/calculations', {
    name: formula,
    type,
    formula,
    ...more,
  });
  if (task) await seller.finished(task);
  return calculation;
}

/** Stores account settings, and waits for the reprice that follows. */
export async function setPricingSettings(seller, settings) {
  const newestTask = async () => (await seller.get('/api/tasks')).tasks[0];
  const before = await newestTask();
  await seller.post('/api/configurations/batch', settings);
  const task = await newestTask();
  return task?.id === before?.id ? undefined : seller.finished(task);
}

export function calcField(form_id, more = {}) {
  return {
    form_id,
    label: '',
    currency: false,
    primary: false,
    other: true,
    cost: false,
    default: null,
    ...more,
  };
}

export function productField(form_id, type, label = '') {
  return { form_id, type, label, currency: false, primary: false, other: true };
}
