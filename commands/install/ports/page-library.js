// Emscripten links these functions of core/os/web/page.h into the player. Their work is done in page.js.
mergeInto(LibraryManager.library, {
    page_wait__deps: ['$Asyncify'],
    /** @param {number} milliseconds */
    page_wait: function (milliseconds) {
        Asyncify.handleSleep(function (resume) {
            Module['page'].wait(milliseconds, resume);
        });
    },
    page_wait_for_monitor__deps: ['$Asyncify'],
    page_wait_for_monitor: function () {
        Asyncify.handleSleep(function (resume) {
            Module['page'].waitForMonitor(resume);
        });
    },
    page_busy_milliseconds: function () {
        return Module['page'].busyMilliseconds();
    },
    /** @param {number} status */
    page_end: function (status) {
        Module['page'].end(status);
    },
    /** @param {number} convention */
    page_gl_provoking_vertex: function (convention) {
        var extension = GLctx.getExtension('WEBGL_provoking_vertex');
        if (extension) extension.provokingVertexWEBGL(convention);
    },
    /** @param {number} mode */
    page_gl_polygon_mode: function (mode) {
        var extension = GLctx.getExtension('WEBGL_polygon_mode');
        if (extension) extension.polygonModeWEBGL(GLctx.FRONT_AND_BACK, mode);
        return Boolean(extension);
    },
    page_gl_is_software: function () {
        var extension = GLctx.getExtension('WEBGL_debug_renderer_info');
        return Boolean(extension && /SwiftShader|llvmpipe|Basic Render/.test(GLctx.getParameter(extension.UNMASKED_RENDERER_WEBGL)));
    },
});
