import { install } from '../models/install.ts';
import { modelsApi } from './models-api.ts';
import { serve } from './serve.ts';

serve(modelsApi, { install });
