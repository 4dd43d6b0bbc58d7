import { runDesktop } from './desktop/lifecycle.ts';

runDesktop();
