import { slipCode } from '../../src/domain/packing/codes.ts';
import { Station } from '../../src/offline/packing-station/station.ts';
import { nodeDevice } from './node-device.ts';

/** The packing screen's logic on a synced device outside a browser. */
export async function packingStation(client) {
  const device = nodeDevice(client);
  await device.drain();
  const move = async ({ id, status, revision }, to) =>
    bench.canSave &&
    Boolean(await device.queue('order.setStatus', { orderId: id, from: status, to, revision }));

  const bench = {
    device,
    canSave: true,
    station: undefined,
    state: undefined,
    /** As a reload does: nothing but the device's database is left. */
    reload() {
      const onChange = (state) => (bench.state = state);
      bench.station = new Station({ db: device.db, clock: () => device.clock(), move, onChange });
      return bench.station.resume();
    },
    /** Scans orders' slips and codes without waiting between them, and gives each verdict. */
    scan(...scans) {
      const codes = scans.map((scan) => (typeof scan === 'string' ? scan : slipCode(scan.id)));
      return Promise.all(codes.map((code) => bench.station.scan(code).then(bench.said)));
    },
    async sync() {
      await device.drain();
      await bench.station.refresh();
      return bench.said();
    },
    said: () => bench.state.feedback.kind,
    counts: () =>
      bench.state.bench.box.items.map(({ sku, count, quantity }) => `${sku} ${count}/${quantity}`),
  };
  await bench.reload();
  return bench;
}
