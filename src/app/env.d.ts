/** The version that this page was built as. */
declare const APP_VERSION: string;

interface ServiceWorkerRegistration {
  /** Background Sync, which Safari and Firefox lack. */
  sync?: { register: (tag: string) => Promise<void> };
}

declare const APP_BUILT_AT: string;
