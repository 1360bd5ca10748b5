import { defineConfig } from 'vite';

// With relative addresses, the built page works from any folder of any server.
export default defineConfig({ base: './', worker: { format: 'es' }, build: { chunkSizeWarningLimit: 1000 } });
