# A StatefulSet only so that scores which wait for the database outlast their pod.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: ttyscape
spec:
  replicas: 2
  serviceName: ttyscape
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app: ttyscape
  template:
    metadata:
      labels:
        app: ttyscape
    spec:
      terminationGracePeriodSeconds: 145 # preStop, the drain, and the goodbyes
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10023
        runAsGroup: 10023
        fsGroup: 10023
        seccompProfile:
          type: RuntimeDefault
      # A balancer shares visitors among machines, not pods.
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app: ttyscape
      containers:
        - name: ttyscape
          image: ttyscape
          ports:
            - {name: telnet, containerPort: 2323}
            - {name: ssh, containerPort: 2222}
            - {name: http, containerPort: 8080}
            - {name: metrics, containerPort: 9323}
          env:
            - {name: TTYSCAPE_METRICS, value: ":9323"}
            - {name: TTYSCAPE_HOST_KEY, value: /run/secrets/host-key/key}
            - {name: TTYSCAPE_ADVERTISED_SSH_PORT, value: "22"}
            - {name: TTYSCAPE_DRAIN_SECONDS, value: "120"}
            - {name: TTYSCAPE_STORE, value: "postgresql://ttyscape@database/ttyscape"}
            - name: PGPASSWORD
              valueFrom:
                secretKeyRef: {name: database, key: password}
            # The default would be one for each core of the whole machine.
            - name: TTYSCAPE_WORKERS
              valueFrom:
                resourceFieldRef: {resource: requests.cpu}
          # A CPU limit would stall frames.
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {memory: 2Gi}
          readinessProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 2
            timeoutSeconds: 2
          # Not /healthz, which a draining node fails.
          livenessProbe:
            httpGet: {path: /metrics, port: metrics}
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            # Goes on taking visitors until the balancer has heard that the pod is leaving.
            preStop:
              exec:
                command: [sleep, "15"]
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: state, mountPath: /var/lib/ttyscape}
            - {name: host-key, mountPath: /run/secrets/host-key, readOnly: true}
      volumes:
        - name: host-key
          secret:
            secretName: host-key
            defaultMode: 0440
  volumeClaimTemplates:
    - metadata:
        name: state
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 1Gi
---
apiVersion: v1
kind: Service
metadata:
  name: ttyscape
spec:
  type: LoadBalancer
  # Keeps visitors' addresses, if the balancer passes packets through. If it is a proxy, turn on its
  # PROXY protocol and list its addresses in TTYSCAPE_PROXY_FROM.
  externalTrafficPolicy: Local
  selector:
    app: ttyscape
  ports:
    - {name: telnet, port: 23, targetPort: telnet}
    - {name: ssh, port: 22, targetPort: ssh}
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ttyscape
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: ttyscape
