import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { openBrowser } from './browser.ts';
import { benchCatalogue } from './catalogue.ts';
import { benchFirstScreen } from './first-screen.ts';
import { benchFormulas } from './formulas.ts';
import { benchImport } from './import.ts';
import { benchIntake } from './intake.ts';
import { benchMatching } from './matching.ts';
import { benchPropagation } from './propagation.ts';
import { benchReports } from './reports.ts';
import { benchRepricing } from './repricing.ts';
import { benchScanning } from './scanning.ts';

const productCount = Number(process.env.BENCH_PRODUCTS ?? 100_000);
const profiles = mkdtempSync(join(tmpdir(), 'packhouse-bench-'));
const newPage = () => openBrowser(profiles);

const BENCHMARKS = {
  catalogue: benchCatalogue,
  scanning: benchScanning,
  import: benchImport,
  repricing: benchRepricing,
  intake: (_newPage, count) => benchIntake(count),
  matching: (_newPage, count) => benchMatching(count),
  propagation: () => benchPropagation(),
  reports: () => benchReports(),
  formulas: () => benchFormulas(),
  'first-screen': benchFirstScreen,
};
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);

console.log(
  `${productCount.toLocaleString('en-US')} products, ${cpus().length} x ${cpus()[0].model}, Node ${process.versions.node}`,
);
try {
  for (const name of names) {
    if (!Object.hasOwn(BENCHMARKS, name))
      throw new Error(
        `There is no benchmark "${name}". There are: ${Object.keys(BENCHMARKS).join(', ')}.`,
      );
    console.table(await BENCHMARKS[name](newPage, productCount));
  }
} finally {
  rmSync(profiles, { recursive: true, force: true });
}
