/* One planner for each set of files that editors read. manifests/editors.json says who reads which. */
#pragma once

#include "change/editors/workspace.h"

typedef VEC(VisualStudio) StudioList;

/* These write into the project. */
void plan_clangd(Workspace *space);
void plan_vscode(Workspace *space);
void plan_presets(Workspace *space);

/* highlighting.c */
void plan_vim(Workspace *space);
void plan_neovim(Workspace *space);
void plan_emacs(Workspace *space);
void plan_notepad(Workspace *space);

/* visual_studio.c */
StudioList studios_with_cpp(const Workspace *space);
void plan_visual_studio(Workspace *space);

/* visual_assist.c. It has a key under HKCU for each Visual Studio that it has run in. */
TextList visual_assist_keys(const Workspace *space);
void plan_visual_assist(Workspace *space);
