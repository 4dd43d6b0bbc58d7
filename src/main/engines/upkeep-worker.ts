import { renewBackup, scrubWhilePermitted } from '../upkeep/chores.ts';
import { serve } from './serve.ts';
import { upkeepApi } from './upkeep-api.ts';

serve(upkeepApi, { scrub: ({ home }) => scrubWhilePermitted(home), backup: ({ home }) => renewBackup(home) });
